"""Labels the words of a line with the fields of a citation, by a CRF."""
