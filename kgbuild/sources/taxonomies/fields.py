"""What people call the columns of a taxonomy's table, and the fields of its JSON."""

from __future__ import annotations

from functools import cache

from kgbuild.core.languages import base_language

_OWN_LANGUAGE = {"zh": "chinese 中文 中文名 中文名称", "en": "english 英文 英文名 英文名称"}


@cache
def headings(language: str) -> dict[str, str]:
    """The headings of each field, the best first. A label in the asked language comes before a plain one."""
    code = base_language(language)
    own = " ".join(f"{word}_{c} {c}_{word}" for c in (language, code) for word in ("label", "name", "title"))
    return {
        "key": "id key category_id cat_id cid node_id concept_id child_id code category_code gid uri iri url notation "
        "编号 编码 代码 类目ID 分类ID 品类ID 类目编号 分类编号 类目编码 分类编码 分类代码 編號 編碼",
        "label": f"{own} {_OWN_LANGUAGE.get(code, '')} label name prefLabel category_name cat_name title term "
        f"category child {language} {code} 名称 类目名称 分类名称 品类名称 类目 分类 品类 子类 子分类 名稱 分類名稱",
        "parent": "parent_id parent_key parent_code parent_category_id parent_cid parent_uri parent_url pid parent "
        "parents parent_ids broader parent_category parent_name parent_label 父ID 父级ID 上级ID 父类ID 父类目ID "
        "父分类ID 上级类目ID 上级分类ID 上级编号 上级编码 上级代码 父级编号 父级编码 父编号 "
        "父级 上级 父类 父类目 父分类 上级类目 上级分类 上級 父級",
        "path": "path full_path category_path full_name breadcrumb breadcrumbs 路径 类目路径 分类路径 完整路径",
        "alt_labels": "alt_labels alt_label synonyms synonym aliases alias 别名 同义词 別名",
        "definition": "definition description scope_note 定义 描述 说明 定義 說明",
    }
