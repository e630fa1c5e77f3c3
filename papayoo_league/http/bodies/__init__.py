"""What each write takes, from the API's JSON or from a page's form. A module a subject."""
