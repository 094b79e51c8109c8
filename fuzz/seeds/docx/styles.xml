<document><body><tbl><tblPr><tblStyle val='a'/></tblPr><tr><tc><tcPr><vMerge/></tcPr><p/></tc></tr></tbl><p><pPr><pStyle val='b'/></pPr><r><rPr><vertAlign val='superscript'/></rPr><t>No</t><sym font='Symbol' char='F06D'/><commentReference id='1'/></r><oMath><f><num/><den/></f></oMath></p></body></document>
<styles><docDefaults><rPrDefault><rPr><b/></rPr></rPrDefault></docDefaults><style styleId='a' type='paragraph' default='1'><rPr><vanish/></rPr></style></styles>
<comments><comment id='1'><p><t>sayso-ignore no-reply</t></p></comment></comments>
