package role

// wordClass is a set of things that words speak of.
type wordClass uint32

const (
	stockWord wordClass = 1 << iota
	soldOutWord
	availableWord
	availabilityWord
	streetWord
	updatedWord
	creditWord
	negativeWord
	ratingWord
	starsWord
	deliveryWord
	cartWord
	addWord
	buyWord
	advertWord
	sponsoredWord
	resultsWord
	agoWord
	pdfWord
	freeWord
	laterWord
	placeWord
	currencyWord
	// extraWord marks an amount as something other than the price: a saving, an instalment, a threshold.
	extraWord
)

// classOfWord knows the words that shops use in the most common languages. The word is in lower case.
//
//nolint:misspell // not all are English
func classOfWord(word string) wordClass {
	switch word {
	case "stock", "instock", "backorder", "backordered", "preorder", "lager", "lieferbar", "vorrätig", "existencias", "estoque",
		"voorraad", "magazynie", "наличии", "наявності", "stoc", "skladem", "stokta", "재고":
		return stockWord
	case "soldout", "unavailable", "discontinued", "ausverkauft", "vergriffen", "épuisé", "indisponible", "rupture", "agotado",
		"esaurito", "esgotado", "indisponível", "uitverkocht", "niedostępny", "slutsåld", "품절":
		return soldOutWord
	case "available", "verfügbar", "disponible", "disponibile", "disponível", "dostępny", "leverbaar":
		return availableWord
	case "availability", "verfügbarkeit", "disponibilità", "disponibilité", "disponibilidad":
		return availabilityWord
	case "st", "street", "ave", "avenue", "rd", "road", "blvd", "boulevard", "suite", "straße", "str", "rue", "calle":
		return streetWord
	case "updated", "aktualisiert", "actualizado", "aggiornato":
		return updatedWord
	case "photo", "image", "credit", "getty", "shutterstock", "unsplash", "foto", "bild", "quelle", "source":
		return creditWord
	case "out", "not", "no", "nicht", "non", "pas", "sin", "sem", "não", "niet", "нет", "немає", "brak":
		return negativeWord
	case "rating", "ratings", "rated", "review", "reviews", "bewertung", "bewertungen", "sternebewertungen", "rezensionen", "avis",
		"évaluations", "recensioni", "voti", "opiniones", "reseñas", "valoraciones", "avaliações", "beoordelingen", "opinii",
		"opinie", "отзыв", "отзыва", "отзывов", "рейтинг":
		return ratingWord
	case "stars", "sterne", "sternen", "étoiles", "stelle", "estrellas", "estrelas", "sterren":
		return starsWord
	case "delivery", "shipping", "ships", "shipped", "arrives", "dispatched", "pickup", "postage", "returns", "versand", "lieferung",
		"lieferzeit", "versandkosten", "livraison", "envío", "entrega", "spedizione", "consegna", "frete", "verzending", "bezorging",
		"dostawa", "доставка", "livrare", "배송":
		return deliveryWord
	case "cart", "basket", "bag", "trolley", "warenkorb", "einkaufswagen", "panier", "carrito", "cesta", "carrello", "carrinho",
		"winkelwagen", "koszyka", "корзину", "кошик", "sepete", "varukorgen", "košíku", "장바구니":
		return cartWord
	case "add", "den", "ajouter", "añadir", "agregar", "aggiungi", "adicionar", "dodaj", "в", "ekle":
		return addWord
	case "buy", "purchase", "bid", "kaufen", "acheter", "comprar", "acquista", "kup", "купить", "купити", "köp", "구매하기":
		return buyWord
	case "newsletter", "newsletters", "inbox", "notify", "logged", "logging":
		return advertWord
	case "sponsored", "promoted", "advertisement", "anzeige", "gesponsert", "sponsorisé", "patrocinado":
		return advertWord | sponsoredWord
	case "results", "products", "items", "titles", "jobs", "listings", "matches", "ergebnisse", "produkte", "treffer", "résultats",
		"produits", "resultados", "productos", "risultati", "prodotti", "produtos", "resultaten", "wyników", "товаров":
		return resultsWord
	case "ago", "vor", "hace", "назад":
		return agoWord
	case "free", "gratis", "gratuit", "kostenlos":
		return freeWord
	case "when", "once", "back", "notified", "sobald", "quand", "cuando":
		return laterWord
	case "country", "region", "area", "location":
		return placeWord
	case "pdf":
		return pdfWord
	case "usd", "eur", "gbp", "jpy", "cny", "rmb", "inr", "aud", "cad", "nzd", "chf", "sek", "nok", "dkk", "pln", "czk", "huf", "ron",
		"bgn", "rub", "uah", "byn", "kzt", "brl", "mxn", "ars", "clp", "cop", "zar", "aed", "sar", "qar", "egp", "ils", "sgd", "hkd",
		"twd", "krw", "thb", "myr", "idr", "vnd", "pkr", "ngn", "kes", "euro", "euros", "kr", "zł", "kč", "lei", "kn", "tl", "rs",
		"rp", "rm", "руб", "р", "б", "грн", "тг", "лв", "дин", "đ", "元", "円", "원", "บาท", "تومان", "ريال":
		return currencyWord
	case "save", "saving", "savings", "off", "was", "rrp", "msrp", "list", "coupon", "over", "above", "orders", "spend", "payments",
		"installments", "instalments", "mo", "gift", "earn", "plan", "subtotal", "total", "uvp", "preisempf", "statt", "sparen",
		"économisez", "conseillé", "consigliato", "recomendado", "ahorra", "risparmi", "cuotas", "juros":
		return extraWord
	}
	return 0
}

// unspacedWords are searched for within Chinese and Japanese text.
var unspacedWords = [...]struct {
	text  string
	class wordClass
}{
	{"在庫", stockWord}, {"库存", stockWord}, {"庫存", stockWord}, {"有货", stockWord}, {"現貨", stockWord},
	{"在庫切れ", soldOutWord}, {"在庫なし", soldOutWord}, {"売り切れ", soldOutWord}, {"缺货", soldOutWord}, {"缺貨", soldOutWord},
	{"售完", soldOutWord}, {"售罄", soldOutWord},
	{"レビュー", ratingWord}, {"評価", ratingWord}, {"评价", ratingWord}, {"評價", ratingWord},
	{"配送", deliveryWord}, {"送料", deliveryWord}, {"运费", deliveryWord}, {"運費", deliveryWord},
	{"カートに", cartWord | addWord}, {"加入购物车", cartWord | addWord}, {"入購物車", cartWord | addWord},
	{"原價", extraWord}, {"原价", extraWord}, {"市價", extraWord}, {"建議售價", extraWord}, {"参考価格", extraWord},
}
