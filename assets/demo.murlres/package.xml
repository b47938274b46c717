<Package id="demo"/>
