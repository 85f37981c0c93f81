var t=JSON.parse(document.getElementById("boot")?.textContent??"{}");
