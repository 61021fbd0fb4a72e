<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" tiledversion="1.10.2" name="peak-props" tilewidth="64" tileheight="80" tilecount="5" columns="0" objectalignment="bottom">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0">
  <image source="peak-props/tall.png" width="64" height="80"/>
 </tile>
 <tile id="1">
  <image source="peak-props/short.png" width="64" height="80"/>
 </tile>
 <tile id="2">
  <image source="peak-props/bush.png" width="32" height="24"/>
 </tile>
 <tile id="3">
  <image source="peak-props/shrub.png" width="32" height="24"/>
 </tile>
 <tile id="4">
  <image source="peak-props/boulder.png" width="32" height="24"/>
 </tile>
</tileset>
