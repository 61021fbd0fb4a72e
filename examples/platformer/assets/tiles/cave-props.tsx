<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="cave-props" tilewidth="64" tileheight="80" tilecount="5" columns="0" objectalignment="bottom">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0">
  <image width="64" height="80" source="cave-props/tall.png"/>
 </tile>
 <tile id="1">
  <image width="64" height="80" source="cave-props/short.png"/>
 </tile>
 <tile id="2">
  <image width="32" height="24" source="cave-props/bush.png"/>
 </tile>
 <tile id="3">
  <image width="32" height="24" source="cave-props/shrub.png"/>
 </tile>
 <tile id="4">
  <image width="32" height="24" source="cave-props/boulder.png"/>
 </tile>
</tileset>
