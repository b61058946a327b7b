"""What an author or instructor runs: the site, the PDF, slides, assignments and the data.

A wheel carries this package inside the library, so its modules import each other relatively.
"""
