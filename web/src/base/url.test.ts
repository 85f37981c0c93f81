import { expect, test } from "vitest";
import { linkInURL, pathInFragment, reachOf, staticSuffix } from "./url";

test.each([
  ["/?run=gd", "run=gd", ""],
  ["/#run=gd&f=x?y", "run=gd&f=x?y", ""],
  ["/?lang=es#?run=gd", "lang=es&run=gd", ""],
  ["/?run=gd#top", "run=gd", ""],
  ["/#_=_", "", ""],
  ["/a.html#/lessons/zigzag/2?v=1&run=gd", "v=1&run=gd", "/lessons/zigzag/2"],
  ["/a.html#/lessons/zigzag/2", "", "/lessons/zigzag/2"],
])("%s holds the link %j", (address, link, path) => {
  const url = new URL(address, "https://example.org");
  expect([linkInURL(url), pathInFragment(url)]).toEqual([link, path]);
});

test("a long link goes after #, and its language does not", () => {
  const long = `v=1&f=${"x".repeat(3000)}`;
  expect([staticSuffix(""), staticSuffix("v=1"), staticSuffix(`${long}&lang=ja`)]).toEqual([
    "",
    "?v=1",
    `?lang=ja#${long}`,
  ]);
});

test.each(
  Object.entries({
    computer: ["127.0.0.1:8080", "localhost", "app.localhost", "[::1]:80", "0.0.0.0:8080"],
    network: [
      "192.168.1.20:8080",
      "10.0.0.7",
      "172.31.2.3",
      "100.100.1.1",
      "[fd12::1]",
      "[fe80::1]",
      "laptop",
      "laptop.local",
    ],
    anyone: [
      "example.org",
      "172.32.0.1",
      "10.example.org",
      "localhost.example.org",
      "127.example.org",
      "[2001:db8::1]",
    ],
  }),
)("reach: %s", (reach, hosts) => {
  expect(hosts.filter((host) => reachOf(`http://${host}/`) !== reach)).toEqual([]);
});

test("a file is on this computer", () => expect(reachOf("file:///tmp/a.html")).toBe("computer"));
