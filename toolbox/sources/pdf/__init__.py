"""From the glyphs of a PDF to its headings, paragraphs and tables."""
