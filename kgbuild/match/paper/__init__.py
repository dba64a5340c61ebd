"""Instance matching as Wang et al. publish it (section 3.2)."""
