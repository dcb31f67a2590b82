import re

import pytest

from ontocrawl.late import late_compile


def test_a_late_pattern_is_compiled_only_when_it_is_used():
    broken = late_compile("(")
    assert broken.pattern == "("
    with pytest.raises(re.error):
        broken.search("")
    assert late_compile("a+", re.IGNORECASE).findall("baA a") == ["aA", "a"]
