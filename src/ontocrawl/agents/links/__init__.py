"""What a page's links tell: where to crawl next, and which pages belong together."""
