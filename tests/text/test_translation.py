from kgbuild.core.adjacency import Adjacency
from kgbuild.text.translation import learn_translations


def test_each_word_finds_its_translation_and_one_sighting_is_no_proof():
    pairs, words = [0, 0, 1, 1, 2, 2, 3], [0, 1, 1, 2, 0, 2, 3]
    learned = learn_translations(*(Adjacency.from_pairs(pairs, [w + shift for w in words], 4, 8) for shift in (0, 4)))
    right = learned.target == learned.source + 4
    assert learned.probability()[right].min() > 3 * learned.probability()[~right].max()
    assert (learned.probability_without_one()[right] > 0).tolist() == [True, True, True, False]
