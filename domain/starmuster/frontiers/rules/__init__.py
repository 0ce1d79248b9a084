"""The rules of Frontiers, each as one named function."""
