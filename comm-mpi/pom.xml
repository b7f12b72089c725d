<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.mpit</groupId>
    <artifactId>mpit-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>comm-mpi</artifactId>
  <description>Package mpi, source-compatible with Open MPI's Java bindings.</description>

  <dependencies>
    <dependency>
      <groupId>io.mpit</groupId>
      <artifactId>comm-core</artifactId>
    </dependency>
    <dependency>
      <groupId>io.mpit</groupId>
      <artifactId>mpit-impl</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>io.mpit</groupId>
      <artifactId>test-support</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
        <filtering>true</filtering>
      </resource>
    </resources>
  </build>
</project>
