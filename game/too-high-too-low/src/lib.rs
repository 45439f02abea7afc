//! Too High, Too Low: guess the number with darts.
