<?xml version="1.0"?>
<nitf><head><title>ferry-slug</title>
<docdata management-status="usable"><doc-id id-string="c-17"/><date.issue norm="20240314T233000-0500"/>
<ed-msg info="SECRET"/></docdata><pubdata name="Courier" position.section="Ports"/></head>
<body><body.head><hedline><hl1>Ferry halted</hl1><hl2>A crack</hl2></hedline>
<note type="npa"><body.content><p>SECRET</p></body.content></note>
<byline>By <person>Mira Okoye</person> <byttl>Staff Writer</byttl></byline></body.head>
<body.content><p>It is safe,<fn>SECRET</fn> Ana Ruiz said.</p>
<note type="npa"><body.content><p>SECRET</p></body.content></note><p>Two.</p></body.content>
<body.end><tagline>SECRET</tagline></body.end></body></nitf>
