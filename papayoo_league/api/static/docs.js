// Unless validatorUrl is null, Swagger UI sends the spec's address to an outside validator.
SwaggerUIBundle({ url: "openapi.yaml", dom_id: "#docs", validatorUrl: null });
