"""What an app supplies because the books show it only in pictures."""
