<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- It has no parent, so that importing it fixes the versions of mpit's libraries and of nothing else. -->
  <groupId>io.mpit</groupId>
  <artifactId>mpit-bom</artifactId>
  <version>0.1.0</version>
  <packaging>pom</packaging>
  <description>The versions of mpit's libraries.</description>

  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0</url>
    </license>
  </licenses>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>io.mpit</groupId>
        <artifactId>mpit-api</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.mpit</groupId>
        <artifactId>mpit-impl</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.mpit</groupId>
        <artifactId>comm-transport</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.mpit</groupId>
        <artifactId>comm-job</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.mpit</groupId>
        <artifactId>comm-core</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.mpit</groupId>
        <artifactId>comm-mpi</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.mpit</groupId>
        <artifactId>sampler</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.mpit</groupId>
        <artifactId>analysis</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.mpit</groupId>
        <artifactId>exporters-micrometer</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.mpit</groupId>
        <artifactId>exporters</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>
</project>
