<!--
  A package lists its files under ids, and says which graph goes on stage. In this folder:

    kulisse view .                    plays it, and shows each edit as you save
    kulisse check .                   reports every fault, with file and line
    kulisse render . -o picture.png   draws it without a window
    kulisse pack . -o game.kpkg       makes one file to ship

  The two xsi attributes below point your editor at kulisse.xsd, so that it completes and checks these files.
-->
<Package id="starter" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="kulisse.xsd">
  <!-- Images, models, sounds and fonts are listed in the same way. -->
  <Resource id="main" fileName="main.xml"/>
  <Resource id="spin" fileName="spin.xml"/>
  <Resource id="hop" fileName="hop.xml"/>

  <Instance graphResourceId="main"/>
</Package>
