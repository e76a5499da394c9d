"""Lines as people say them. The one grammar reads them, with more words for its keywords."""
