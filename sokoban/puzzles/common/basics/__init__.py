"""The techniques that hold in any grid of houses, whatever its size."""
