<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.mpit</groupId>
    <artifactId>mpit-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>examples-spring</artifactId>
  <description>A Spring Boot application that is a rank, and shows its variables through the actuator.</description>

  <properties>
    <internal>true</internal>
    <!-- Spring's BOM is not imported, since every build of any module would have to fetch it. -->
    <spring-boot.version>4.2.1</spring-boot.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.mpit</groupId>
      <artifactId>comm-mpi</artifactId>
    </dependency>
    <dependency>
      <groupId>io.mpit</groupId>
      <artifactId>exporters-micrometer</artifactId>
    </dependency>
    <dependency>
      <groupId>io.micrometer</groupId>
      <artifactId>micrometer-registry-prometheus</artifactId>
    </dependency>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-starter-actuator</artifactId>
      <version>${spring-boot.version}</version>
    </dependency>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-starter-webmvc</artifactId>
      <version>${spring-boot.version}</version>
    </dependency>
    <dependency>
      <groupId>io.mpit</groupId>
      <artifactId>cli</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.mpit</groupId>
      <artifactId>test-support</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.springframework.boot</groupId>
        <artifactId>spring-boot-maven-plugin</artifactId>
        <version>${spring-boot.version}</version>
        <executions>
          <execution>
            <phase>${jar.phase}</phase>
            <goals>
              <goal>repackage</goal>
            </goals>
            <configuration>
              <classifier>app</classifier>
              <attach>false</attach>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
