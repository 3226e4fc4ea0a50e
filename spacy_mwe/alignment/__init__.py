"""The translations of terms, learnt from a translation memory alone."""
