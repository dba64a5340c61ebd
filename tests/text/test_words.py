from kgbuild.core.languages import base_language, language_tag
from kgbuild.text.cedict import senses
from kgbuild.text.scripts import fold
from kgbuild.text.words import content_words


def test_script_width_and_case_fold_away():
    assert fold("計算機_ＡＢＣ") == fold("计算机  abc")


def test_content_words_are_segmented_stemmed_and_free_of_stop_words():
    assert content_words("計算機的软件", "zh") == ["计算机", "软件"]
    assert content_words("The running dogs", "simple") == ["run", "dog"]


def test_a_language_without_a_stemmer_gets_no_english_one():
    assert content_words("the dogs", "ltg") == ["the", "dogs"]


def test_senses_leave_out_measure_words():
    assert "book" in senses("书")
    assert not any("CL:" in sense for sense in senses("书"))


def test_wiki_codes_become_language_tags():
    assert [language_tag(code) for code in ("zh-classical", "simple", "zh-Hans")] == ["lzh", "en", "zh-hans"]
    assert base_language("zh-yue") == "yue"
