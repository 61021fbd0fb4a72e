<?xml version="1.0"?>
<!-- A window manager that binds only one key and one button, and does not animate. -->
<openbox_config xmlns="http://openbox.org/3.4/rc">
  <theme><animateIconify>no</animateIconify></theme>
  <keyboard>
    <keybind key="A-F4"><action name="Close"/></keybind>
  </keyboard>
  <mouse>
    <context name="Client">
      <mousebind button="Button8" action="Press"><action name="ToggleFullscreen"/></mousebind>
    </context>
  </mouse>
</openbox_config>
