"""A rules-as-data compiler for Heroes of Normandie."""
