"""The pages behind a sign-in. Each module is one subject's blueprint."""
