<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.mpit</groupId>
    <artifactId>mpit-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>mpit-api</artifactId>
  <description>The tool interface, to read variables and events, and the provider interface, to publish them.</description>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <maven.compiler.testRelease>25</maven.compiler.testRelease>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.hdrhistogram</groupId>
      <artifactId>HdrHistogram</artifactId>
    </dependency>
    <dependency>
      <groupId>io.mpit</groupId>
      <artifactId>test-support</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.code-intelligence</groupId>
      <artifactId>jazzer</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
