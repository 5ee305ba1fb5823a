"""Show a story: as text, as a figure, or in the browser. A view knows no method."""
