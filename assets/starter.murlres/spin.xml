<!-- An animation is a list of keys, with times in seconds. This one turns once about Y, leaning as it goes. -->
<Animation xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="kulisse.xsd">
  <RotationKey time="0" rotationOrder="YXZ" angleX="35deg" angleY="20deg" angleZ="45deg"/>
  <RotationKey time="8" rotationOrder="YXZ" angleX="35deg" angleY="380deg" angleZ="45deg"/>
</Animation>
