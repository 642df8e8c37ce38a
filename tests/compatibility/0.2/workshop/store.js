// Fills a browser's storage as format 1 has it.
(stored) => new Promise((done) => {
  const request = indexedDB.open("hon-workshop", 1);
  request.onupgradeneeded = () => {
    const versions = request.result.createObjectStore("versions", { keyPath: "id" });
    versions.createIndex("by pack", ["pack", "time"]);
    versions.createIndex("packs", "pack");
    stored.versions.forEach((each) => versions.put(each));
    const labels = request.result.createObjectStore("labels", { keyPath: "id" });
    stored.labels.forEach((each) => labels.put(each));
  };
  request.onsuccess = () => done(request.result.close());
})
