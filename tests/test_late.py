import gc
import re
from importlib import import_module
from pkgutil import walk_packages

import pytest

from ontocrawl import agents, domain, fetch, layout, lists, page, scholarly, text, values
from ontocrawl.late import late_compile


def test_a_late_pattern_is_compiled_only_when_it_is_used():
    broken = late_compile("(")
    assert broken.pattern == "("
    with pytest.raises(re.error):
        broken.search("")
    assert late_compile("a+", re.IGNORECASE).findall("baA a") == ["aA", "a"]


def test_every_late_pattern_compiles():
    for package in (agents, domain, fetch, layout, lists, page, scholarly, text, values):
        for module in walk_packages(package.__path__, f"{package.__name__}."):
            import_module(module.name)
    patterns = [one for one in gc.get_objects() if type(one) is type(late_compile("")) and one.pattern != "("]
    assert len(patterns) > 500 and all(one.groups >= 0 for one in patterns)
