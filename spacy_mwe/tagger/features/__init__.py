"""From proposals to the network's input."""
