<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="things" tilewidth="48" tileheight="56" tilecount="15" columns="0" objectalignment="bottom">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0" type="Hero">
  <properties>
   <property name="character" value="fox"/>
   <property name="sprite" value="fox/run"/>
  </properties>
  <image width="24" height="24" source="things/fox-run.png"/>
 </tile>
 <tile id="1" type="Pickup">
  <properties>
   <property name="kind" value="gem"/>
   <property name="sprite" value="small/gem"/>
  </properties>
  <image width="16" height="16" source="things/gem.png"/>
 </tile>
 <tile id="2" type="Pickup">
  <properties>
   <property name="kind" value="heart"/>
   <property name="sprite" value="small/heart"/>
  </properties>
  <image width="16" height="16" source="things/heart.png"/>
 </tile>
 <tile id="3" type="Walker">
  <properties>
   <property name="sprite" value="small/beetle"/>
  </properties>
  <image width="16" height="16" source="things/beetle.png"/>
 </tile>
 <tile id="4" type="Walker">
  <properties>
   <property name="prickly" type="bool" value="true"/>
   <property name="speed" type="float" value="22"/>
   <property name="sprite" value="small/burr"/>
  </properties>
  <image width="16" height="16" source="things/burr.png"/>
 </tile>
 <tile id="5" type="Bat">
  <properties>
   <property name="sprite" value="small/bat"/>
  </properties>
  <image width="16" height="16" source="things/bat.png"/>
 </tile>
 <tile id="6" type="Mushroom">
  <properties>
   <property name="sprite" value="small/mushroom"/>
  </properties>
  <image width="16" height="16" source="things/mushroom.png"/>
 </tile>
 <tile id="7" type="Sign">
  <properties>
   <property name="sprite" value="small/sign"/>
  </properties>
  <image width="16" height="16" source="things/sign.png"/>
 </tile>
 <tile id="8" type="Lantern">
  <properties>
   <property name="sprite" value="lantern/dark"/>
  </properties>
  <image width="16" height="32" source="things/lantern-dark.png"/>
 </tile>
 <tile id="9" type="Beacon">
  <properties>
   <property name="sprite" value="beacon/dark"/>
  </properties>
  <image width="32" height="56" source="things/beacon-dark.png"/>
 </tile>
 <tile id="10" type="Platform">
  <properties>
   <property name="sprite" value="platform/float"/>
  </properties>
  <image width="48" height="16" source="things/platform-float.png"/>
 </tile>
 <tile id="11" type="Actor">
  <properties>
   <property name="sprite" value="fox/idle"/>
  </properties>
  <image width="24" height="24" source="things/fox-idle.png"/>
 </tile>
 <tile id="12" type="Actor">
  <properties>
   <property name="sprite" value="fox/cheer"/>
  </properties>
  <image width="24" height="24" source="things/fox-cheer.png"/>
 </tile>
 <tile id="13" type="Lantern">
  <properties>
   <property name="lit" type="bool" value="true"/>
   <property name="sprite" value="lantern/lit"/>
  </properties>
  <image width="16" height="32" source="things/lantern-lit.png"/>
 </tile>
 <tile id="14" type="Beacon">
  <properties>
   <property name="lit" type="bool" value="true"/>
   <property name="sprite" value="beacon/lit"/>
  </properties>
  <image width="32" height="56" source="things/beacon-lit.png"/>
 </tile>
</tileset>
