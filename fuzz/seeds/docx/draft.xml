<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body>
<w:p><w:pPr><w:pStyle w:val="Title"/></w:pPr><w:r><w:t>Ferry halted</w:t></w:r></w:p>
<w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr><w:ins><w:r><w:t>It is safe,</w:t><w:tab/><w:br/></w:r></w:ins><w:del><w:r><w:delText>cut</w:delText></w:r></w:del><w:commentReference w:id="1"/></w:p>
<w:tbl><w:tr><w:tc><w:p><w:r><w:rPr><w:vanish/></w:rPr><w:t>hidden</w:t></w:r><w:r><w:fldChar w:fldCharType="begin"/><w:instrText>X</w:instrText><w:fldChar w:fldCharType="end"/><w:t>she said.</w:t></w:r></w:p></w:tc></w:tr></w:tbl>
</w:body></w:document>
