<d><changed-region id='d'><deletion><p>x</p></deletion></changed-region><p>One <change-start change-id='d'/>two</p><p><change-end change-id='d'/>three<rect><p><hidden-paragraph/></p></rect></p></d>
