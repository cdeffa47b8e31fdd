export const P = {link:.15,directed:.5,single:.3,width:4,cold:.03,hot:.45,dict:40,form:40,slot:15,name:5,followMany:.9,followOne:.3,excess:4,grow:.5};
