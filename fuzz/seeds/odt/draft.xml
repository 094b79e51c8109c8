<office:document-content xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0" xmlns:text="urn:oasis:names:tc:opendocument:xmlns:text:1.0" xmlns:style="urn:oasis:names:tc:opendocument:xmlns:style:1.0">
<office:automatic-styles><style:style style:name="T1"><style:text-properties text:display="none"/></style:style></office:automatic-styles>
<office:body><office:text><text:tracked-changes><text:deletion><text:p>cut</text:p></text:deletion></text:tracked-changes>
<text:h>Ferry halted</text:h><text:p>It is<text:s text:c="2"/>safe,<text:line-break/><text:span text:style-name="T1">hidden</text:span> she said.<office:annotation><text:p>sayso-ignore no-reply</text:p></office:annotation></text:p>
</office:text></office:body></office:document-content>
