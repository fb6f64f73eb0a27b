"""Declare in the <teiHeader> the application and the authors of the markup that it adds."""

from importlib.metadata import version

from motjuste.documents.tei.choice_sides import APPLICATION_ID, EDITOR_ID
from motjuste.documents.xml_tree import XmlElement
from motjuste.text.edits import Edit

_RESPONSIBILITY_BY_ID = {
    APPLICATION_ID: ("Spellings proposed automatically, not reviewed", "motjuste"),
    EDITOR_ID: ("Spellings decided in a review", "The editor"),
}


def create_application_edits(root: XmlElement) -> list[Edit]:
    """Return the edits that add motjuste and its version to the header, if absent."""
    header, package_version = root.find_child("teiHeader"), version("motjuste")
    if header is None:
        return []
    for application in header.find_outermost("application"):
        attributes = application.attributes
        if (attributes.get("ident"), attributes.get("version")) == ("motjuste", package_version):
            return []
    attributes_markup = f' ident="motjuste" version="{package_version}"'
    markup = header.format_element(
        "application", header.format_element("label", "motjuste"), attributes_markup
    )
    encoding_description = header.find_child("encodingDesc")
    if encoding_description and (applications := encoding_description.find_child("appInfo")):
        return [applications.create_append_edit(markup)]
    markup = header.format_element("appInfo", markup)
    if encoding_description:
        return [encoding_description.create_append_edit(markup)]
    markup = header.format_element("encodingDesc", markup)
    file_description = header.find_child("fileDesc")
    return [
        Edit(file_description.end, file_description.end, markup)
        if file_description
        else header.create_append_edit(markup)
    ]


def create_responsibility_edits(root: XmlElement) -> list[Edit]:
    """Return the edit that adds to the header each missing <respStmt> that @resp points to."""
    header = root.find_child("teiHeader")
    title_statement = next(header.find_outermost("titleStmt"), None) if header else None
    if not header or not title_statement:
        return []
    existing_ids = {element.attributes.get("id") for element in header.find_outermost("respStmt")}
    markup = "".join(
        header.format_element(
            "respStmt",
            header.format_element("resp", role) + header.format_element("name", name),
            f' xml:id="{identifier}"',
        )
        for identifier, (role, name) in _RESPONSIBILITY_BY_ID.items()
        if identifier not in existing_ids
    )
    return [title_statement.create_append_edit(markup)] if markup else []
