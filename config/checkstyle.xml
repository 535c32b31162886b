<?xml version="1.0"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN"
    "https://checkstyle.org/dtds/configuration_1_3.dtd">
<!-- Layout is Spotless's job. These rules are about structure and names. -->
<module name="Checker">
  <module name="FileLength">
    <property name="max" value="400"/>
  </module>
  <module name="SuppressionSingleFilter">
    <property name="id" value="browser"/>
    <property name="files" value="src.test.|retrystorm.(files|config|postmortem|app.(cli|desktop))."/>
  </module>
  <module name="TreeWalker">
    <module name="AvoidStarImport"/>
    <module name="UnusedImports"/>
    <module name="UnusedLocalVariable"/>
    <module name="OneTopLevelClass"/>
    <module name="NeedBraces"/>
    <module name="EmptyCatchBlock"/>
    <module name="EqualsHashCode"/>
    <module name="FallThrough"/>
    <module name="SimplifyBooleanExpression"/>
    <module name="SimplifyBooleanReturn"/>
    <module name="StringLiteralEquality"/>
    <module name="ModifierOrder"/>
    <module name="ConstantName"/>
    <module name="MemberName"/>
    <module name="MethodName"/>
    <module name="TypeName"/>
    <module name="TodoComment"/>
    <module name="MethodLength">
      <property name="max" value="70"/>
    </module>
    <module name="NestedIfDepth">
      <property name="max" value="2"/>
    </module>
    <!-- In a browser these stop the program, and cannot be caught. -->
    <module name="IllegalCatch">
      <property name="id" value="browser"/>
      <property name="illegalClassNames" value="NullPointerException, ClassCastException, ArithmeticException,
          IndexOutOfBoundsException, ArrayIndexOutOfBoundsException"/>
    </module>
    <module name="RegexpSinglelineJava">
      <property name="id" value="browser"/>
      <property name="format" value="\\\\[hHvVRX]"/>
      <property name="message" value="A browser's patterns lack this class of characters. Spell it out."/>
    </module>
    <module name="RegexpSinglelineJava">
      <property name="format" value="Thread\.sleep"/>
      <property name="message" value="Wait for a condition; do not sleep."/>
    </module>
  </module>
</module>
