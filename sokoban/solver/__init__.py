"""The strategies that run the searches, their scheduler, `solve` and `optimize`."""
