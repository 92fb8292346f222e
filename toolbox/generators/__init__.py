"""Makes new content from sources and notes. Everything that it gives rests on a quote."""
