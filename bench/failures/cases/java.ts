import type { Case } from '../case.ts';

const MAIN = `put Main.java 'public class Main { public static void main(String[] a) { System.out.println("hello"); } }'`;
const POM = `put pom.xml '<project><modelVersion>4.0.0</modelVersion><groupId>a</groupId><artifactId>a</artifactId><version>1</version></project>'`;

export const needs = ['javac'];

export const cases: Case[] = [
  {
    name: 'name with .class',
    setup: `${MAIN}; javac Main.java`,
    command: 'java Main.class',
    cause: /\.class/,
    fixable: 'hello',
  },
  { name: 'not compiled', setup: MAIN, command: 'java Main', cause: /compiled/, fixable: 'hello' },
  {
    name: 'classes in a folder',
    setup: `${MAIN}; javac -d out Main.java`,
    command: 'java Main',
    cause: /`out`/,
    fixable: 'hello',
  },
  {
    name: 'file named otherwise',
    setup: `${MAIN}; mv Main.java app.java`,
    command: 'javac app.java',
    cause: /Main.java/,
    fixable: true,
  },
  { name: 'javac without .java', setup: MAIN, command: 'javac Main', cause: /Main.java/, fixable: true },
  {
    name: 'class from a newer Java',
    setup: `${MAIN}; javac Main.java; printf '\\143' | dd of=Main.class bs=1 seek=7 conv=notrunc`,
    command: 'java Main',
    cause: /Java 55/,
  },
  { name: 'phase typo', setup: POM, command: 'mvn -o -B valdate', cause: /`validate`/, fixable: true, needs: ['mvn'] },
  {
    name: 'project below',
    setup: `mkdir api; cd api; ${POM}; cd ..`,
    command: 'mvn -o -B validate',
    cause: /`api`/,
    fixable: true,
    needs: ['mvn'],
  },
  {
    name: 'bad JAVA_HOME',
    setup: POM,
    command: 'JAVA_HOME=/opt/jdk8 mvn -o -B validate',
    cause: /\/opt\/jdk8/,
    fixable: true,
    needs: ['mvn'],
  },
];
