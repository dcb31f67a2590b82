"""E-mail addresses, also as people disguise them from robots but not from readers."""

from ontocrawl.values.emails.finding import complete, emails_in, find_emails, mailto_address, traits_of

__all__ = ["complete", "emails_in", "find_emails", "mailto_address", "traits_of"]
