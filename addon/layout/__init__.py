"""From sections to slides on a deck's own layouts, as pure functions that know no host. Lengths are in points.

A host describes its deck as a `template.Template`, and draws each `drafts.Draft` that `planning.plan` gives.
"""
