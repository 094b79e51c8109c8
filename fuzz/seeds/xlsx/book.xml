<workbook><workbookPr date1904='0'/><sheet name='A' r:id='1'/><sheet name='B' r:id='1' state='visible'/></workbook>
<R><R Id='1' Type='x/worksheet' Target='sheet.xml'/><R Type='x/styles' Target='styles.xml'/><R Type='x/sharedStrings' Target='/xl/strings.xml'/></R>
<s><numFmts><numFmt numFmtId='164' formatCode='[$-409]d\ mmm "y" h:mm'/></numFmts><cellXfs><xf/><xf numFmtId='164'/></cellXfs></s>
<sst><si><t>text</t></si><si><r><t>Ruiz said_x000D_
no.</t></r><rPh><t>x</t></rPh></si></sst>
<w><sheetData><row r='2'><c r='B2' t='s'><v>0</v></c><c t='inlineStr'><is><t>date</t></is></c></row><row><c t='b'><v>1</v></c><c t='s'><v>1</v></c><c s='1'><v>45365.5</v></c><c><v>1.5E+17</v></c></row></sheetData></w>
