"""Finds the changes to an OpenAPI document that would break a client of an older one."""

LOWER_BOUNDS = ("minimum", "exclusiveMinimum", "minLength", "minItems")
UPPER_BOUNDS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems")


def breaking_changes(old, new):
    return list(_Comparison(old, new).operations())


class _Comparison:
    """A request that was valid must stay valid, and a reply must keep its fields and their types."""

    def __init__(self, old, new):
        self.old, self.new = old, new

    def operations(self):
        for path, methods in self.old["paths"].items():
            for method, old in methods.items():
                place = f"{method.upper()} {path}"
                if (new := self.new["paths"].get(path, {}).get(method)) is None:
                    yield f"{place} is gone"
                    continue
                yield from self.schemas(_inputs(old), _inputs(new), place, is_request=True)
                yield from self.schemas(_replies(old), _replies(new), place, is_request=False)

    def schemas(self, old, new, place, is_request):
        """Each form that the sender may use must fit one that the receiver knows."""
        olds, news = _forms(old, self.old), _forms(new, self.new)
        for sent in olds if is_request else news:
            pairs = [(sent, known) for known in news] if is_request else [(known, sent) for known in olds]
            yield from min((list(self.form(*pair, place, is_request)) for pair in pairs), key=len)

    def form(self, old, new, place, is_request):
        sent, known = (old, new) if is_request else (new, old)
        if known.get("type") not in (None, sent.get("type")):
            yield f"{place} changed its type"
            return
        if not _choices(old) <= _choices(new) and _choices(new):
            yield f"{place} lost a value"
        if is_request and _is_narrower(old, new):
            yield f"{place} accepts less"
        if is_request and old.get("default") != new.get("default"):
            yield f"{place} changed its default"
        for name in set(known.get("required", ())) - set(sent.get("required", ())):
            yield f"{place}.{name} became {'required' if is_request else 'optional'}"
        for name, field in old.get("properties", {}).items():
            if name in new.get("properties", {}):
                # A reply's settings repeat a request's, so only who sent a new form gets it back.
                is_sent = is_request or place.endswith(".settings")
                yield from self.schemas(field, new["properties"][name], f"{place}.{name}", is_sent)
            else:
                yield f"{place}.{name} is gone"
        if "items" in old:
            yield from self.schemas(old["items"], new.get("items", {}), f"{place}[]", is_request)


def _inputs(operation):
    """The parameters and the body, as the fields of one object."""
    parameters, body = operation.get("parameters", []), operation.get("requestBody", {})
    bodies = _bodies(body)
    required = [each["name"] for each in parameters if each.get("required")]
    return {
        "properties": {each["name"]: each["schema"] for each in parameters} | bodies,
        "required": required + (list(bodies) if body.get("required") else []),
    }


def _replies(operation):
    responses = operation["responses"].items()
    return {"properties": {status: {"properties": _bodies(response)} for status, response in responses}}


def _bodies(message):
    return {kind: content.get("schema", {}) for kind, content in message.get("content", {}).items()}


def _forms(schema, document):
    if "$ref" in schema:
        return _forms(document["components"]["schemas"][schema["$ref"].rpartition("/")[2]], document)
    if "anyOf" in schema:
        default = {"default": schema.get("default")}
        return [form | default for option in schema["anyOf"] for form in _forms(option, document)]
    return [schema]


def _choices(schema):
    return set(schema.get("enum", [schema["const"]] if "const" in schema else []))


def _is_narrower(old, new):
    return (
        any(key in new and (key not in old or new[key] > old[key]) for key in LOWER_BOUNDS)
        or any(key in new and (key not in old or new[key] < old[key]) for key in UPPER_BOUNDS)
        or (_choices(new) and not _choices(old))
    )
