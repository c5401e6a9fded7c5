"""XML from users' files, read without entities, DTDs or the network."""

from typing import IO

from lxml import etree

from cernita.errors import InputError

Element = etree._Element


def parse_xml(file: IO[bytes], name: object) -> Element:
    parser = etree.XMLParser(
        resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True
    )
    try:
        return etree.parse(file, parser).getroot()
    except etree.XMLSyntaxError as error:
        raise InputError(f"{name}: not valid XML: {error.msg}") from error
