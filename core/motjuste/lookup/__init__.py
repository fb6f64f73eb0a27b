"""Dictionary entries for any form or period spelling of a word."""
