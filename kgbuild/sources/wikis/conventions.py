"""What each language's wikis call things. English names work on every wiki, so they are added to each language's."""

from __future__ import annotations

from dataclasses import astuple, dataclass
from functools import cache

from kgbuild.core.languages import base_language


@dataclass(frozen=True)
class Conventions:
    """Each field is a set of alternatives in the syntax that `re` and RE2 share, and must match a whole name."""

    # Aliases of namespaces and magic words, which <siteinfo> does not list.
    category_namespace: str = ""
    file_namespace: str = ""
    template_namespace: str = ""
    other_namespaces: str = ""
    redirect_word: str = ""
    hidden_switch: str = ""
    # Templates known by name, since on Wikimedia's wikis they are written in Lua.
    category_redirect_template: str = ""
    disambiguation_template: str = ""
    hidden_template: str = ""
    list_template: str = ""
    # Titles.
    list_title: str = ""
    no_list_title: str = ""  # things whose names only look like a list's
    list_category: str = ""
    disambiguation_title: str = ""
    disambiguation_category: str = ""  # its articles are disambiguation pages
    hidden_parent: str = ""  # its subcategories are hidden; the first is the one that MediaWiki itself fills
    maintenance_category: str = ""


_FAULTS = (
    "with(out)?|needing|lacking|containing|using|requiring|to be|that|which|having|missing|needs?|in need of|"
    "flagged|marked|tagged|for (deletion|cleanup|merging|translation)|where|incorporating|including|citing|slanted"
)

_LANGUAGES = {
    "en": Conventions(
        category_namespace="Category",
        file_namespace="File|Image",
        template_namespace="Template",
        other_namespaces="Media|Special|Talk|(User|Project|File|Image|MediaWiki|Template|Help|Category|Module) talk|"
        "User|Project|MediaWiki|Help|Module|WP|WT",
        redirect_word="REDIRECT",
        hidden_switch="HIDDENCAT",
        category_redirect_template="Cat(egory)? ?redir(ect)?|Seecat|Category move",
        disambiguation_template="Disambig(uation)?( page| cleanup)?|Disamb|Dab|Hndis|Geodis|Numberdis|Mil-unit-dis|"
        "(Airport|Biology|Call sign|Genus|Hospital|Human name|Mathematical|Number|Place name|Road|School|"
        "Species Latin name|Station) disambiguation",
        hidden_template="Hidden ?cat(egory)?|(Maintenance|Tracking|Wikipedia|Administration|Stub|Template) ?category|"
        "Monthly clean-?up category",
        list_template="Set index( article)?|SIA|Surname|Given name|Shipindex|(Ship|Mountain|Road|Lake|River) index",
        list_title="(Lists?|Outline|Glossary|Timeline) of .+|Index of .+ articles",
        list_category="Lists|Lists of .+|.+[- ]related lists",
        disambiguation_title=r".+ \([Dd]isambiguation\)",
        disambiguation_category="(All )?([Aa]rticle )?[Dd]isambiguation( pages)?|Disambiguations|"
        ".+ disambiguation pages",
        hidden_parent="Hidden categories|Tracking categories|Wikipedia soft redirected categories",
        maintenance_category=f"(All )?(Wikipedia )?([Aa]rticles|[Pp]ages|[Cc]ategories)( or sections)? ({_FAULTS}) .+|"
        "All .*(articles|pages)( .+)?|.+ stubs|Stubs|Stub categories|.+ (navigational boxes|navbox templates)|"
        "Wikipedia (.+ )?(articles|pages|categories|templates|maintenance|administration|backlog)( .+)?|"
        "WikiProject .+|Wikipedians( .+)?|CS1( .+|:.+)|Webarchive template .+|Redirects (from|to|with) .+|"
        "(Use .+ (dates|English)|.+ (articles|pages|disputes|cleanup)( .+)?) from [A-Z][a-z]+ [0-9]{4}|"
        "Use (dmy|mdy) dates|(Commons category|Short description|Coordinates|Official website) .*Wikidata|"
        "(Good|Featured) articles|Featured lists|Candidates for (speedy )?deletion|Noindexed pages",
    ),
    "zh": Conventions(
        category_namespace="分类|分類|CAT",
        file_namespace="文件|档案|檔案|图像|圖像|图片|圖片",
        template_namespace="模板|样板|樣板|T",
        other_namespaces="媒体|媒體|特殊|(用户|用戶|使用者|维基百科|維基百科|文件|檔案|模板|帮助|幫助|分类|分類)?"
        "(讨论|討論|对话|對話)|用户|用戶|使用者|维基百科|維基百科|帮助|幫助|說明|主题|主題|模块|模組|草稿|P|H|U",
        redirect_word="重定向|重新導向",
        hidden_switch="隐藏分类|隱藏分類",
        category_redirect_template="分[类類]重定向|分類重新導向|Cr",
        disambiguation_template="消歧[义義]([页頁]面?)?|分歧[义義页頁]?",
        hidden_template="[隐隱]藏分[类類]|[维維][护護]分[类類]|追[踪蹤]分[类類]|[维維]基百科分[类類]",
        list_title=r".+(列表|一[览覽]表?|年表)( ?[(（].+[)）])?",
        no_list_title=".*(控制|邮件|郵件|下拉式?|播放|邻接|鄰接|散|陣|参数|參數|吊销|撤销|撤銷|跳跃|跳躍)列表",
        list_category=".*列表|列表索引",
        disambiguation_title=".+[(（]消歧[义義][)）]",
        disambiguation_category=".*消歧[义義]([页頁]面?)?",
        hidden_parent="隐藏分类|隱藏分類|追[踪蹤]分[类類]|已重定向的分[类類]",
        maintenance_category=".+的([条條]目|[页頁]面|[维維]基百科[条條]目)|.*小作品([类類]别|分[类類])?|.*(导航|導航|信息框|資訊框|[维維][护護]|用[户戶]框?)模板|"
        "[维維]基百科(.*[维維][护護]|站[务務]|分[类類]|[条條]目.*)|.*[维維]基人|CS1.+|引文格式1.+|"
        "(典[范範]|[优優]良|特色)[条條]目|快速[删刪]除候[选選]|.*本地.+[维維]基[数數][据據].*",
    ),
    "de": Conventions(
        category_namespace="Kategorie",
        file_namespace="Datei|Bild",
        template_namespace="Vorlage",
        redirect_word="WEITERLEITUNG",
        hidden_switch="VERSTECKTE_KATEGORIE|WARTUNGSKATEGORIE",
        disambiguation_template="Begriffsklärung",
        list_title="Liste (der|des|von) .+",
        list_category=r"Liste( \(.+\))?",
        disambiguation_title=r".+ \(Begriffsklärung\)",
        disambiguation_category="Begriffsklärung",
        hidden_parent="Versteckte Kategorien|Kategorie:Versteckt",
        maintenance_category="(Wikipedia|Vorlage|Benutzer):.+",
    ),
    "fr": Conventions(
        category_namespace="Catégorie",
        file_namespace="Fichier",
        template_namespace="Modèle",
        redirect_word="REDIRECTION",
        hidden_switch="CATCACHEE",
        category_redirect_template="Redirection de catégorie",
        disambiguation_template="Homonymie",
        hidden_template="Catégorie cachée",
        list_title="Liste (des? |du |d').+",
        disambiguation_title=r".+ \(homonymie\)",
        disambiguation_category="Homonymie",
        hidden_parent="Catégorie cachée",
        maintenance_category="(Wikipédia|Portail|Projet):.+|(Article|Page) (à|avec|contenant|manquant|utilisant) .+",
    ),
    "es": Conventions(
        category_namespace="Categoría",
        file_namespace="Archivo|Imagen",
        template_namespace="Plantilla",
        redirect_word="REDIRECCIÓN|REDIRECCION",
        hidden_switch="CATEGORÍAOCULTA",
        category_redirect_template="Categoría redirigida",
        disambiguation_template="Desambiguación",
        list_title="Lista de .+",
        disambiguation_title=r".+ \(desambiguación\)",
        disambiguation_category="Wikipedia:Desambiguación",
        hidden_parent="Categorías ocultas|Wikipedia:Categorías ocultas",
        maintenance_category="Wikipedia:.+",
    ),
    "it": Conventions(
        category_namespace="Categoria",
        file_namespace="Immagine",
        redirect_word="RINVIA|RINVIO|RIMANDO",
        disambiguation_template="Disambigua",
        list_title="Lista d(i|ei|egli|elle) .+",
        list_category="Liste( di .+)?",
        disambiguation_title=r".+ \(disambigua\)",
        disambiguation_category="Pagine di disambiguazione",
        hidden_parent="Categorie nascoste",
        maintenance_category="Stub( .+)?|Template .+",
    ),
    "ru": Conventions(
        category_namespace="Категория|К",
        file_namespace="Файл|Изображение",
        template_namespace="Шаблон|Ш",
        redirect_word="ПЕРЕНАПРАВЛЕНИЕ|ПЕРЕНАПР",
        hidden_switch="СКРЫТАЯ_КАТЕГОРИЯ",
        disambiguation_template="Неоднозначность|Многозначность",
        list_title="Список .+",
        list_category="Списки( .+)?",
        disambiguation_title=r".+ \(значения\)",
        disambiguation_category="Страницы значений( по алфавиту)?",
        hidden_parent="Скрытые категории",
        maintenance_category="(Википедия|Шаблоны):.+",
    ),
    "ja": Conventions(
        category_namespace="カテゴリ",
        file_namespace="ファイル|画像",
        template_namespace="テンプレート",
        redirect_word="転送|リダイレクト",
        hidden_switch="カテゴリ非表示|隠しカテゴリ",
        disambiguation_template="Aimai|曖昧さ回避",
        list_title=".+一覧",
        list_category=".*一覧",
        disambiguation_title=r".+ \(曖昧さ回避\)",
        disambiguation_category=".*曖昧さ回避",
        hidden_parent="隠しカテゴリ",
        maintenance_category=".+スタブ(項目)?",
    ),
}


@cache
def conventions(language: str) -> Conventions:
    own = _LANGUAGES.get(base_language(language), Conventions())
    pairs = zip(astuple(own), astuple(_LANGUAGES["en"]), strict=True)
    return Conventions(*("|".join(filter(None, dict.fromkeys(pair))) for pair in pairs))
