<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.mpit</groupId>
    <artifactId>mpit-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>system-tests</artifactId>
  <description>Tests of the whole product, through the mpit command and real outside programs.</description>

  <properties>
    <internal>true</internal>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.mpit</groupId>
      <artifactId>cli</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.mpit</groupId>
      <artifactId>comm-mpi</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.mpit</groupId>
      <artifactId>examples</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.mpit</groupId>
      <artifactId>test-support</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.microsoft.playwright</groupId>
      <artifactId>playwright</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- Runs the *IT classes, which need the archive and the jars that later phases make. -->
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <version>3.6.1</version>
        <configuration>
          <useModulePath>false</useModulePath>
          <systemPropertyVariables>
            <test.root>${maven.multiModuleProjectDirectory}</test.root>
            <test.repository>${settings.localRepository}</test.repository>
            <test.maven>${maven.home}</test.maven>
          </systemPropertyVariables>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
