"""What the pictures are made of: cards, lettering, shapes, colours and file formats."""
