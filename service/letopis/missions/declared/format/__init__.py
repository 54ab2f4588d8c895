"""Format 1 of a mission's definition: its types, its small grammar, and the checks of what it means.

Games pin these types, so no key, default or meaning ever changes. A field's docstring is its entry in the reference.
"""
