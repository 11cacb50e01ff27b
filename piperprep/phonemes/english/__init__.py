"""Corrects espeak-ng's English: heteronyms, and American forms in British symbols."""

from piperprep.phonemes.english.corrections import pronounce
from piperprep.phonemes.english.heteronyms import Heteronym, find_heteronyms
from piperprep.phonemes.english.readings import Reading

__all__ = ["Heteronym", "Reading", "find_heteronyms", "pronounce"]
